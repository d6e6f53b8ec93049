"""What the network learns: each task turns corpus items into examples, and a batch of examples into a loss."""
