# named the new column x although the predictor has another name, and got the fitted values
dose <- c(1, 2, 3, 4, 5)
growth <- c(2.1, 3.9, 6.2, 7.8, 10.1)
fit <- lm(growth ~ dose)
predict(fit, newdata = data.frame(x = 2.5))
