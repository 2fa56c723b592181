"""A sentence without the words that say nothing of its subject. Subjects are learnt and read in this form."""

_SHORT = 6  # Words. A longer sentence is clear without its fillers, and the model's time goes by the word.
_FILLERS = {
    "a", "an", "the", "this", "that", "these", "those", "there", "it", "its", "some", "any", "each", "all",
    "of", "to", "in", "on", "at", "for", "from", "by", "about", "as", "into", "over", "through", "until",
    "and", "or", "but", "so", "if", "then", "than", "although", "because", "which", "who", "when", "while",
    "am", "is", "are", "was", "were", "be", "been", "being", "do", "does", "did", "has", "have", "had",
    "can", "could", "would", "should", "shall", "just", "very", "much", "also", "still", "really", "please",
    "thanks", "thank", "hi", "dear", "let", "know", "get", "got", "going", "up", "what", "how", "here", "now",
    "you", "your", "us", "them", "they", "other", "another", "again", "only", "even", "more", "most", "few", "both",
    "anything", "something", "everything", "everyone", "anyone", "however", "already", "currently", "recently",
    "today", "tomorrow", "yesterday", "morning", "afternoon", "evening", "next", "last", "after", "before", "during",
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "january", "february", "march",
    "april", "may", "june", "july", "august", "september", "october", "november", "december",
}  # fmt: skip


def gist(sentence: str) -> str:
    words = sentence.split()
    return " ".join(word for word in words if len(words) <= _SHORT or word.lower() not in _FILLERS)
