plot(weight ~ height, women, main = "Taller and\nheavier", pch = 19)
abline(lm(weight ~ height, women), col = 2, lty = 2)
legend("topleft", c("data", "fit"), pch = c(19, NA), lty = c(NA, 2), col = 1:2)
