# meant the vector made on the line above and misspelt its name
heights <- c(162, 175, 158, 181, 169)
sd(hieghts)
