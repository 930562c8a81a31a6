# misspelt a level and got no rows
v <- iris[iris$Species == "versicolour", ]
nrow(v)
