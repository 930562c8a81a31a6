par(mfrow = c(1, 2))
plot(lm(demand ~ Time, BOD), which = c(1, 4))
