from retrolife.course.marks import score

__all__ = ["score"]
