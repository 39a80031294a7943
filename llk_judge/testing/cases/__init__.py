"""Inputs and whole suites, made from a seed."""
