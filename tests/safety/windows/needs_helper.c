/* Linked into a plug-in, this makes it need beside.dll. */
extern const int other_library_answer;

int answer_from_helper(void);
int answer_from_helper(void) { return other_library_answer; }
