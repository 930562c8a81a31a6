# left a comma after the last value
ages <- c(19, 21, 20, 22,)
