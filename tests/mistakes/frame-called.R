# indexed a data frame with round brackets
trees(1:5, )
