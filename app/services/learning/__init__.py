"""A learner's permissions, drafts, submissions and ungraded runs."""
