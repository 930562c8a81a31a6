# left out the closing quotation mark of an axis label
plot(cars$speed, cars$dist, xlab = "Speed)
abline(lm(dist ~ speed, data = cars))
cor(cars$speed, cars$dist)
