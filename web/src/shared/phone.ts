/** Mainland mobile numbers as people read them out, "138 0013 8000". Others stay as they are. */
export const groupDigits = (phone: string): string => phone.replace(/^(?:\+86)?(1\d{2})(\d{4})(\d{4})$/, '$1 $2 $3');
