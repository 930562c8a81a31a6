# used columns without their data frame
tapply(weight, feed, mean)
