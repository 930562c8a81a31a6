# called a function with square brackets
x <- c(4, 8, 15)
mean[x]
