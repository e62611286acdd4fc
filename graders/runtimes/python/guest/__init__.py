"""The part that runs beside the learner's code, on every back end. It is not trusted."""
