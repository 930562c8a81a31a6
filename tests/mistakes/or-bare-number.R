# wrote cyl == 4 | 6
small <- subset(mtcars, cyl == 4 | 6)
nrow(small)
