# wrote new_data for newdata
fit <- lm(Volume ~ Girth, data = trees)
predict(fit, new_data = data.frame(Girth = 15))
