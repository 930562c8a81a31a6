# meant a ratio in a formula
fit <- lm(mpg ~ hp / wt, data = mtcars)
coef(fit)
