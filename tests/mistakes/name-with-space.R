# put a space in a variable name
exam scores <- c(71, 85, 90)
