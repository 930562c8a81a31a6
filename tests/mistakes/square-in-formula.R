# wanted a quadratic fit, but the square in a formula adds no term
fit <- lm(dist ~ speed + speed^2, data = cars)
coef(fit)
