plot(as.Date("2024-01-01") + 0:5 * 60, 1:6, type = "b", xlab = "Day")
