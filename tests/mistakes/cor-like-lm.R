# called cor the way lm is called
cor(mpg ~ wt, data = mtcars)
