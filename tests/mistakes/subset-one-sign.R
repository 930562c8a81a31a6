# wrote the condition with one equals sign and got every row back
manual <- subset(mtcars, am = 1)
nrow(manual)
