"""The grading folder and its gradebook. No other part holds SQL or commits."""
