"""What is done to vectors after training."""
