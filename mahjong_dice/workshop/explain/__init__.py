"""Why a set of dice is fair or not."""
