# grams
