"""The classroom, and the other small worlds that can be solved exactly."""
