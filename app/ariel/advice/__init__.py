"""What Ariel tells a user beside a decision: explanations, contradictions, and answers to offer."""
