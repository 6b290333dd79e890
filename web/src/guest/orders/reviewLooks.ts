/** How a `NoticeBox` shows where a request to the shop stands. */
export const REVIEW_LOOKS = {
  pending: { tone: 'warning', icon: 'clock' },
  approved: { tone: 'good', icon: 'check' },
  rejected: { tone: 'quiet', icon: 'info' },
} as const;
