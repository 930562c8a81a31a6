# separated response and predictor as for cor or plot
fit <- lm(mpg, wt, data = mtcars)
summary(fit)
