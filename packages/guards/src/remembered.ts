/**
 * Makes a function work out its answer only once for each call or command. A rule often asks the
 * same thing for every file of a line, and the time would otherwise grow with the square of its length.
 */
export function remembered<Subject extends object, Answer>(
  workOut: (subject: Subject) => Answer,
): (subject: Subject) => Answer {
  const answers = new WeakMap<Subject, Answer>();
  return (subject) => {
    if (!answers.has(subject)) answers.set(subject, workOut(subject));
    return answers.get(subject) as Answer;
  };
}
