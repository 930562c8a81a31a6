fit <- lm(eruptions ~ waiting, faithful)
explain(fit)
explain(predict(fit, data.frame(waiting = c(80, 10)), interval = "prediction"))
explain(confint(fit))
