# wrote a product as in algebra, with no operator
x <- c(1, 2, 3, 4)
y <- 5 + 2x
y
