plot(pressure[1:8, ], log = "y", type = "s")
