# meant the text value of a group and wrote it as a bare name
small <- subset(iris, Species == setosa)
nrow(small)
