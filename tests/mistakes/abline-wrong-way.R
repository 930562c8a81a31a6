# plotted mpg against wt but drew the line of wt on mpg
plot(mtcars$wt, mtcars$mpg)
abline(lm(wt ~ mpg, data = mtcars))
