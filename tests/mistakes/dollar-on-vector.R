# used a dollar on a named vector
b <- coef(lm(Volume ~ Girth, data = trees))
b$Girth
