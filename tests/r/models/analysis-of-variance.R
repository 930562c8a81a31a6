teeth <- transform(ToothGrowth, dose = factor(dose))
two <- aov(len ~ supp * dose, teeth)
two
summary(two, split = list(dose = list(first = 1, second = 2)))
model.tables(two, "means", se = TRUE)
model.tables(aov(len ~ supp * dose, teeth[-1, ]))
print(TukeyHSD(two, "dose", ordered = TRUE), digits = 5)
blocks <- aov(yield ~ N * P * K + Error(block), npk)
blocks
summary(blocks)
summary(aov(cbind(mpg, hp) ~ wt, mtcars))
summary(aov(Ozone ~ factor(Month), airquality))
