# gave TukeyHSD an lm fit
fit <- lm(count ~ spray, data = InsectSprays)
TukeyHSD(fit)
