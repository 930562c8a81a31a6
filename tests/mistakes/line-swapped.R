# plotted the response on the x axis
fit <- lm(Volume ~ Girth, data = trees)
plot(trees$Volume, trees$Girth)
abline(fit)
