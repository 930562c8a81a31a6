# wanted the rows of either species; recycling silently kept half of them
two <- subset(iris, Species == c("setosa", "virginica"))
nrow(two)
