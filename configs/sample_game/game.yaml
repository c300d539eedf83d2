title: Greyford
language: en
setting: Greyford is a small river town in an age of swords, carts and candles.
