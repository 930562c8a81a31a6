plot(0:25, rep(1, 26), pch = 0:25, bg = "gold", axes = FALSE, ann = FALSE)
