# left out the comma between two arguments
hist(precip, main = "Rainfall" xlab = "Inches")
