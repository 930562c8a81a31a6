# meant to compare two groups but passed the 0/1 group codes as the second sample
t.test(mtcars$mpg, mtcars$am)
