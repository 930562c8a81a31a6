# used month numbers as groups in an ANOVA table
anova(aov(Temp ~ Month, data = airquality))
