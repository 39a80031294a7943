"""Testing one program or function, or one folder of cases."""
