# wrote 1:n-1 for 1:(n-1)
x <- c(3, 6, 10, 15); n <- length(x)
for (i in 1:n-1) print(x[i + 1] - x[i])
