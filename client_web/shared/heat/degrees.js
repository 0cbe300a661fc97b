// Temperatures as people read them.

/** @param {number} degrees */
export const formatNumber = (degrees) => String(Math.round(degrees)).replace("-", "−");

/** @param {number} degrees */
export const formatDegrees = (degrees) => `${formatNumber(degrees)} °C`;
