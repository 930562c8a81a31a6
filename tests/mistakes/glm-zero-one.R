# meant a logistic regression but named no family and got a straight line
fit <- glm(am ~ wt, data = mtcars)
coef(fit)
