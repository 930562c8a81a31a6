# typed a group's name with a capital letter and got no rows
fed <- subset(chickwts, feed == "Casein")
nrow(fed)
