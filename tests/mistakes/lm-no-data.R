# fitted a line to two columns without saying which data frame holds them
head(cars)
fit <- lm(dist ~ speed)
coef(fit)
