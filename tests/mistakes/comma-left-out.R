# left out the comma between two arguments
hist(trees$Height, main = "Heights" xlab = "Feet")
