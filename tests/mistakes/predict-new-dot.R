# misspelt newdata
fit <- lm(Volume ~ Girth, data = trees)
predict(fit, new.data = data.frame(Girth = 12))
