# gave chisq.test raw category codes rather than counts
chisq.test(mtcars$gear)
