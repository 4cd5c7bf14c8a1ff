"""Fitting, and the backtest that decides the hand-off."""
